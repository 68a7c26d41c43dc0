# The files that the writers embed.
