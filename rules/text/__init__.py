"""What players type and upload, as text."""
