"""Checks certificates, as docs/certificates.md says. It shares only the rules with the search."""
