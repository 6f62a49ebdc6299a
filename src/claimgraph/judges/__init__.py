"""Whatever decides that two claims disagree: rules, a language model, or a local NLI model."""
