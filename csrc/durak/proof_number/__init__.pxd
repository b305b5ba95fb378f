# Proof-number search, for large positions with throw-ins. docs/proofs/proof-number-search.md explains it.
