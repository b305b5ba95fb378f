# The learned player: what it sees, its networks and its searches. docs/bot.md gives the method.
