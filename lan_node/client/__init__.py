"""A node at another's table: finding it, following it, and finding it again."""
