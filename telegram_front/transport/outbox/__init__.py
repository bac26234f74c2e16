"""What the bot sends: wishes, and the budgets that decide when each is granted."""
