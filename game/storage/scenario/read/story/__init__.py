"""Reading a battle's goals, triggers and lessons."""
