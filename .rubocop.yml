AllCops:
  TargetRubyVersion: 3.2
  NewCops: disable
  SuggestExtensions: false

# Tests use odd syntax on purpose, so only their layout is checked.
Lint:
  Exclude: ["tests/**/*"]
Security:
  Exclude: ["tests/**/*"]
Naming:
  Exclude: ["tests/**/*"]
Style:
  Exclude: ["tests/**/*", "tests/interop/ruby/*"]

# The core classes have the size, names and signatures that Ruby gives them.
Metrics:
  Enabled: false
Naming/ConstantName:
  Enabled: false
Naming/MethodName:
  Enabled: false
Naming/AccessorMethodName:
  Enabled: false
Naming/MethodParameterName:
  Enabled: false
Naming/MemoizedInstanceVariableName:
  Enabled: false
Style/OptionalBooleanParameter:
  Enabled: false
Naming/PredicateName:
  Enabled: false
Naming/ClassAndModuleCamelCase:
  AllowedNames: [RFC3986_Parser]
Naming/FileName:
  Exclude: ["lang-ruby/libraries/lib/English.rb", "tests/**/*"]
Lint/InheritException:
  Enabled: false
# Their `initialize` returns the receiver.
Lint/Void:
  Enabled: false
Lint/ReturnInVoidContext:
  Enabled: false
Style/PerlBackrefs:
  Enabled: false
Style/Documentation:
  Enabled: false

Layout/LineLength:
  Max: 120
Layout/EmptyLineAfterGuardClause:
  Exclude: ["tests/**/*"]
Layout/EmptyLinesAroundAttributeAccessor:
  Exclude: ["tests/**/*"]
Layout/EmptyLineBetweenDefs:
  Exclude: ["tests/**/*"]
  AllowAdjacentOneLineDefs: true
Style/StringLiterals:
  EnforcedStyle: double_quotes
  Exclude: ["tests/**/*"]
Style/StringLiteralsInInterpolation:
  EnforcedStyle: double_quotes
  Exclude: ["tests/**/*"]
Style/FrozenStringLiteralComment:
  Enabled: false
Style/ParallelAssignment:
  Enabled: false
Style/NestedTernaryOperator:
  Enabled: false

# The core is cut into definitions by its layout, which has neither nested classes nor `attr_reader`.
Style/ClassAndModuleChildren:
  Enabled: false
Style/TrivialAccessors:
  Enabled: false
# It implements the methods that these would have it call, and must not trust a script's `is_a?` or `to_s`.
Style/CaseEquality:
  Enabled: false
Style/NumericPredicate:
  Enabled: false
Style/RedundantInterpolation:
  Enabled: false
Style/ClassEqualityComparison:
  Enabled: false
Style/InverseMethods:
  Enabled: false
Style/InfiniteLoop:
  Enabled: false
Style/HashTransformKeys:
  Enabled: false
Style/Sample:
  Enabled: false
Style/StderrPuts:
  Enabled: false
Style/RedundantConditional:
  Enabled: false
Style/YodaCondition:
  Enabled: false
Lint/FloatComparison:
  Enabled: false
Lint/RescueException:
  Exclude: ["lang-ruby/core/kernel/control.rb", "lang-ruby/core/thread/*", "tests/**/*"]
Lint/ElseLayout:
  Enabled: false
Lint/MissingSuper:
  Enabled: false
Lint/UnreachableLoop:
  Enabled: false
# A literal block inlines where a forwarded one may not.
Style/ExplicitBlockArgument:
  Enabled: false
# It keeps its state in globals that start with `$__`, and marks an omitted argument with `(is_omitted = true; nil)`.
Style/GlobalVars:
  Enabled: false
Style/SpecialGlobalVars:
  Enabled: false
Style/Semicolon:
  Enabled: false
# A benchmark that sorts means to.
Style/RedundantSort:
  Exclude: ["benches/**/*", "tests/**/*"]
# A symbol's name is the one frozen string that `true.to_s` must be.
Lint/BooleanSymbol:
  Exclude: ["lang-ruby/core/nil_and_booleans.rb", "tests/**/*"]
# Evaluating and loading are what these libraries are for.
Security/Eval:
  Exclude: ["lang-ruby/libraries/lib/erb.rb", "tests/**/*"]
Style/EvalWithLocation:
  Exclude: ["lang-ruby/libraries/lib/erb.rb", "tests/**/*"]
Security/JSONLoad:
  Exclude: ["lang-ruby/libraries/lib/json.rb", "tests/**/*"]
