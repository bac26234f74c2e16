"""What the commands that run or look after a bot share."""
