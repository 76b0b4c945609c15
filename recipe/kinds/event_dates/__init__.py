"""Event dates by distant supervision: mentions, alignment, examples, training, timeline."""
