"""What to read, run and export, as plain data that the command, the app and a case file share."""
