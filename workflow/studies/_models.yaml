# The models that the study `papers` does not use. Every study has them, beside those of config.yaml.
defaults:
  models:
    spacy: {source: spacy-en-lg, format: spacy, pretrained_on: "OSCAR 2109, Wikipedia, OpenSubtitles and WMT News Crawl"}
    ri-10-narrow: {train: ri, window: 10, dim: 300} # as wide as the skip-gram vectors that it is compared with
    dvrs-damped: {train: dvrs, sample: 1.0e-4}
    ppmi-ri: {train: ppmi, reduction: ri, dim: 2000}
    ppmi-svd: {train: ppmi}
    sg-quick-both: {train: word2vec, architecture: skipgram, negatives: 10, epochs: 8, rate: 0.05, keep: both}
    sg-quick-context: {train: word2vec, architecture: skipgram, negatives: 10, epochs: 8, rate: 0.05, keep: context}
    cbow-quick-both: {train: word2vec, architecture: cbow, negatives: 10, epochs: 8, keep: both}
    # What `wordspace build` makes from 12M words or more, and the same without each of its steps
    cbow-places:
      &places {train: word2vec, architecture: cbow, negatives: 10, epochs: 8, rate: 0.05, keep: both, smoothing: 0.5,
               decay: 2, position_rate: 0.01, sample: 4.0e-4}
    cbow-no-places: {<<: *places, position_rate: 0}
    cbow-no-decay: {<<: *places, decay: 0}
    sg-thinned: {train: word2vec, architecture: skipgram, negatives: 10, epochs: 8, rate: 0.05, keep: both, sample: 2.0e-5}
    dvrs-stopped: {train: dvrs, stop_commonest: 200}
    recipe:
      blend: &recipe {cbow-places: 1, sg-thinned: 0.7}
      <<: &finish {dim: 300, positions: 0.7, paragraphs: 0.7, whitening: 0.15, affixes: 0.12, spelling: 0.12,
                   rare_spelling: 0.5, inflected: 0.7}
    recipe-no-places: {blend: {cbow-no-places: 1, sg-thinned: 0.7}, <<: *finish}
    recipe-no-decay: {blend: {cbow-no-decay: 1, sg-thinned: 0.7}, <<: *finish}
    recipe-no-sg: {blend: {cbow-places: 1}, <<: *finish}
    recipe-no-cbow: {blend: {sg-thinned: 0.7}, <<: *finish}
    recipe-with-dvrs: {blend: {cbow-places: 1, sg-thinned: 0.7, dvrs-stopped: 0.5}, <<: *finish}
    recipe-no-company: {blend: *recipe, <<: *finish, positions: 0, paragraphs: 0}
    recipe-no-affixes: {blend: *recipe, <<: *finish, affixes: 0}
    recipe-no-ngrams: {blend: *recipe, <<: *finish, spelling: 0, rare_spelling: 0}
    recipe-no-spelling: {blend: *recipe, <<: *finish, affixes: 0, spelling: 0, rare_spelling: 0}
    sg-spelling: {blend: {sg-quick-both: 1}, <<: *finish, positions: 0, paragraphs: 0}
    # Its peers: as `make tune-peers` chose them, with gensim's defaults at 300 dimensions, and as in Garten et al.
    gensim-cbow-tuned: {train: word2vec, engine: gensim, architecture: cbow, window: 20, rate: 0.05, keep: both, min_count: 5}
    gensim-sg-tuned: {train: word2vec, engine: gensim, negatives: 5, epochs: 10, rate: 0.05, keep: both, min_count: 5}
    gensim-fasttext-tuned:
      {train: fasttext, engine: gensim,
       <<: &tuned {window: 5, negatives: 5, epochs: 5, rate: 0.05, keep: both, shortest: 4, longest: 5, min_count: 3}}
    authors-fasttext-tuned: {train: fasttext, engine: authors, <<: *tuned}
    gensim-sg-default: {train: word2vec, engine: gensim, <<: &gensim {window: 5, negatives: 5, sample: 1.0e-3, epochs: 5}}
    gensim-fasttext-skipgram: {train: fasttext, engine: gensim, <<: *gensim}
    gensim-sg-paper: {train: word2vec, engine: gensim}
    gensim-fasttext-paper: {train: fasttext, engine: gensim}
