# The side of a tumour in a paired organ.
task: variables

variables:
  side:
    type: category
    negated: any
    values:
      left: {patterns: '\blateralit[ey]\W{1,3}(left|gauche)|\bleft (kidney|(radical |partial )?nephrectomy)|kidney\W{1,3}left'}
      right: {patterns: '\blateralit[ey]\W{1,3}(right|droit)|\bright (kidney|(radical |partial )?nephrectomy)|kidney\W{1,3}right'}
      both: {patterns: '\blateralit[ey]\W{1,3}bilateral'}
