"""The scheduler, one `Run` per execution, and its connection to a monitor."""
