conform_test(mutation SOURCES test_mutation.c USES conform_mutation NEEDS mutation-score
  LABELS preloads)
