"""The services that all the calls of one process share: storage, accounts, tables and scores."""
