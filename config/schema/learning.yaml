type: object
additionalProperties: false
required: [table, test_table, outer_folds, inner_folds, search, sizes, figure_format, members,
  averaged_fraction, features, windows]
properties:
  table: {type: string, minLength: 1}
  test_table: {type: [string, "null"], minLength: 1}
  outer_folds: {type: integer, minimum: 2, maximum: 100}
  inner_folds: {type: integer, minimum: 2, maximum: 100}
  search: {enum: [full, short]}
  sizes:
    type: object
    additionalProperties: false
    required: [full, short]
    properties:
      full: &size
        type: object
        additionalProperties: false
        required: [feature_subsets, trials]
        properties:
          feature_subsets: {type: integer, minimum: 1, maximum: 1000}
          trials: {type: integer, minimum: 1, maximum: 1000}
      short: *size
  figure_format: {enum: [png, pdf, svg]}
  members: {type: integer, minimum: 1}
  averaged_fraction: {type: number, minimum: 0, maximum: 0.5}
  features:
    type: object
    additionalProperties: false
    required: [aa, no_aa]
    properties:
      aa: {<<: &pair {type: array, minItems: 2, maxItems: 2}, items: {type: integer, minimum: 1, maximum: 14}}
      no_aa: {<<: *pair, items: {type: integer, minimum: 1, maximum: 5}}
  windows:
    type: object
    additionalProperties: false
    required: [hidden_layers, neurons, narrowing, epochs, batch, learning_rate]
    properties:
      hidden_layers: {<<: *pair, items: {type: integer, minimum: 1, maximum: 8}}
      neurons: {<<: *pair, items: {type: integer, minimum: 1, maximum: 512}}
      narrowing: {<<: *pair, items: {type: number, exclusiveMinimum: 0, maximum: 1}}
      epochs: {<<: *pair, items: {type: integer, minimum: 1, maximum: 100000}}
      batch: {<<: *pair, items: {type: integer, minimum: 1, maximum: 4096}}
      learning_rate: {<<: *pair, items: {type: number, exclusiveMinimum: 0, maximum: 0.1}}
