"""The speech node: sound in, words out."""
