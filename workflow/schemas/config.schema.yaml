$schema: https://json-schema.org/draft/2020-12/schema
description: config.yaml explains the keys. The names and ranges of settings are checked by wordspace/settings.py.
type: object
additionalProperties: false
required: [study, mirror, sources, defaults, studies]
properties:
  study: {$ref: "#/$defs/name"}
  mirror: {type: [string, "null"]}
  sources:
    type: object
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties: {$ref: "#/$defs/source"}
  defaults: {$ref: "#/$defs/study"}
  studies:
    type: object
    propertyNames:
      $ref: "#/$defs/name"
      pattern: '^(?!(all|data|download|prepare|train|adopt|blend|search|combine|evaluate|fit_similarity|compare_theta|classify|gather|publish|restore)$)'
      description: the workflow itself uses this name; choose another
    additionalProperties: {$ref: "#/$defs/study"}

$defs:
  name:
    type: string
    pattern: '^[A-Za-z0-9][A-Za-z0-9_-]*(?!\n)$'
    description: a name is part of file names, so it holds only a-z, A-Z, digits, - and _ (a `title` or `label` can hold anything)
  names: {type: array, items: {$ref: "#/$defs/name"}}
  parts: {type: array, items: {$ref: "#/$defs/name"}, minItems: 2}
  path:
    type: string
    pattern: '^[^{}\n]+(?!\n)$'
    description: Snakemake cannot take a path with braces or line breaks
  count: {type: integer, minimum: 1}
  threads: {type: integer, minimum: 1, maximum: 64}
  checksum: {type: string, pattern: '^[0-9a-f]{64}$', description: expected a SHA-256 in lower-case hex}
  words: {type: array, items: {type: string}}

  source:
    type: object
    additionalProperties: false
    required: [file]
    properties:
      file: {type: string, pattern: '^\w[\w.-]*$', description: expected a plain file name}
      urls: {$ref: "#/$defs/words"}
      mirror_files: {$ref: "#/$defs/words"}
      bundled: {type: boolean}
      sha256: {$ref: "#/$defs/checksum"}
      members: {type: string}
      first_bytes: {$ref: "#/$defs/count"}
      members_sha256: {$ref: "#/$defs/checksum"}

  study:
    type: object
    additionalProperties: false
    properties:
      title: {type: string}
      about: {type: string}
      seed: {type: integer, minimum: 0}
      threads: {$ref: "#/$defs/threads"}
      training_threads: {$ref: "#/$defs/threads"}
      min_count: {$ref: "#/$defs/count"}
      runs: {$ref: "#/$defs/count"}
      corpora:
        type: object
        propertyNames: {$ref: "#/$defs/name"}
        additionalProperties: {$ref: "#/$defs/corpus"}
      data:
        type: object
        propertyNames: {$ref: "#/$defs/name"}
        additionalProperties: {$ref: "#/$defs/data"}
      settings:
        type: object
        additionalProperties: false
        properties:
          ri: {type: object}
          dvrs: {type: object}
          word2vec: {type: object}
          fasttext: {type: object}
          glove: {type: object}
          ppmi: {type: object}
          random: {type: object}
          simlex: {type: object}
          mlp: {type: object}
          cnn: {type: object}
      models:
        type: object
        propertyNames: {$ref: "#/$defs/name"}
        additionalProperties:
          type: object
          properties:
            train: {enum: [ri, dvrs, word2vec, fasttext, glove, ppmi, random]}
            blend:
              type: object
              minProperties: 1
              additionalProperties: {type: number, exclusiveMinimum: 0, maximum: 1000}
            vectors: {$ref: "#/$defs/path"}
      tables:
        type: object
        propertyNames: {$ref: "#/$defs/name"}
        additionalProperties: {$ref: "#/$defs/table"}
      word_classes:
        type: object
        additionalProperties: false
        properties:
          adjectives: {$ref: "#/$defs/words"}
          determiners: {$ref: "#/$defs/words"}
          nouns: {$ref: "#/$defs/words"}

  corpus:
    type: object
    additionalProperties: false
    properties:
      name: {type: string}
      source: {$ref: "#/$defs/name"}
      paths: {type: array, items: {$ref: "#/$defs/path"}, minItems: 1}
      format: {enum: [wikipedia, wikiextractor, text]}
      tokenizer: {enum: [az, unicode]}
      encoding: {type: string}
      min_count: {$ref: "#/$defs/count"}
      first_bytes: {$ref: "#/$defs/count"}

  data:
    type: [object, "null"]
    additionalProperties: false
    properties:
      name: {type: string}
      source: {$ref: "#/$defs/name"}
      path: {$ref: "#/$defs/path"}
      encoding: {type: string}
      development: {type: integer, minimum: 0}

  table:
    type: [object, "null"]
    additionalProperties: false
    properties:
      kind: {enum: [scores, simlex, sentiment, search, theta]}
      title: {type: string}
      corpus: {$ref: "#/$defs/name"}
      analogies: {$ref: "#/$defs/name"}
      split: {enum: [test, development]}
      similarity: {$ref: "#/$defs/names"}
      datasets: {$ref: "#/$defs/names"}
      classifiers: {type: array, items: {enum: [mlp, cnn]}, minItems: 1}
      figure_words: {$ref: "#/$defs/words", maxItems: 48}
      rows: {type: array, items: {$ref: "#/$defs/row"}}

  row:
    type: [string, object]
    additionalProperties: false
    properties:
      label: {type: string}
      model: {$ref: "#/$defs/name"}
      concat: {$ref: "#/$defs/parts"}
      add: {$ref: "#/$defs/parts"}
      oracle: {$ref: "#/$defs/parts"}
      contexts: {$ref: "#/$defs/name"}
      update: {enum: [none, vectors, theta]}
      form: {enum: [bell, shared, shrunk, unseen]}
      runs: # of both classifiers, or of each
        if: {type: object}
        then: {additionalProperties: false, properties: {mlp: {$ref: "#/$defs/count"}, cnn: {$ref: "#/$defs/count"}}}
        else: {$ref: "#/$defs/count"}
    if: {type: object}
    then:
      oneOf: [{required: [model]}, {required: [concat]}, {required: [add]}, {required: [oracle]}]
      description: a row has exactly one of model, concat, add and oracle
