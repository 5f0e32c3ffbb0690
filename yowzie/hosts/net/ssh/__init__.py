"""The SSH port. All of it but `key_files` needs asyncssh, which is an optional extra."""
