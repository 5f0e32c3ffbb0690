"""The league's listener, which speaks RLogin (RFC 1282)."""
