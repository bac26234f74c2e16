"""What the bot receives, by long polling or by a webhook."""
