# Norlund et al.'s tables on as much text as they had. Put a dump of English Wikipedia at the path below, and run
#   snakemake --cores 16 --configfile examples/wikipedia/study.yaml
# docs/claims.md has the forecast.
studies:
  wikipedia:
    title: Norlund et al. on a full dump of Wikipedia
    corpora:
      large:
        name: English Wikipedia, up to 16,000,000,000 bytes of its dump
        paths: [enwiki-latest-pages-articles.xml.bz2]
        tokenizer: az
        first_bytes: 16000000000 # about 2,000M words at enwik9's rate
    tables:
      garten-table2: null
      garten-table3: null
      garten-tasks: null
      norlund-table7:
        twins:
          seed2:
            title: Table 7 with another seed of the vectors and the classifiers
            seed_offset: 1
          seed2-sound:
            title: Table 7 with another seed, and a sound MLP
            classifiers: [mlp]
            figure_words: []
            seed_offset: 1
            settings: {mlp: {order: shuffled, threshold: refitted, patience: 100}}
            more_rows: [{label: Scalar k=10, model: ri-10, update: scalar}]
          seed2-scalar:
            title: The CNN with a scalar in the place of θ, with another seed
            classifiers: [cnn]
            figure_words: []
            seed_offset: 1
            rows: [{label: Scalar k=10, model: ri-10, update: scalar}]
