"""Events, rules, refusals and answers as sentences."""
