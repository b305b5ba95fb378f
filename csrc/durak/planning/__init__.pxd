# Large searches with throw-ins: choosing the proof that should be smallest. docs/search-planning.md explains it.
