# The vocabularies that are compiled into the library.
