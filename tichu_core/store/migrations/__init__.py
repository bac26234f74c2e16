"""All that is known of older formats: the SQL steps, and the upgrades of stored structs."""
