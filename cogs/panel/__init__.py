"""What can happen next, as buttons and menus will show it."""
