"""Discord's building blocks: buttons and their ids, forms and embeds."""
