# This paper's points in the account. report/account.py lists the functions that they can call.
account:
  - section: corpus
    text: >-
      In {{ link("norlund-table7") }}, the cells of RAND and SGD-RI differ from the paper's by
      {{ span(gaps("norlund-table7", ["rand", "ri-2+vectors"]), 2) }} points. The others, which lean more on the corpus,
      differ by {{ span(gaps("norlund-table7", ["ri-2", "ri-10+theta", "sgns", "glove"]), 2) }}.
      SGD-RI's lead on PL05 with {{ link("norlund-corpus", "the small corpus") }}, with the large one and in the paper:
      {% for classifier in ["mlp", "cnn"] %}{% for row, name in [("ri-2", "RI"), ("glove", "GloVe")] %}
      {% set small = cell("norlund-corpus", "ri-2+vectors", "pl05", classifier) %}
      {% set large = cell("norlund-table7", "ri-2+vectors", "pl05", classifier) %}
      {% set other = cell("norlund-table7", row, "pl05", classifier) %}
      over {{ name }} with the {{ classifier | upper }},
      {{ signed(small.ours - cell("norlund-corpus", row, "pl05", classifier).ours, 2) }},
      {{ signed(large.ours - other.ours, 2) }},
      {{ signed(large.theirs - other.theirs, 2) }}{{ "." if loop.last and classifier == "cnn" else ";" }}
      {% endfor %}{% endfor %}
      Where more text does not move the lead toward the paper's, this gives no sign that the corpus is the cause.
  - section: details
    text: >-
      {% set fitted = cell("norlund-table2", "ri-10", "fitted") %}
      {{ link("norlund-table2", "The SimLex fit") }} is scored on the pairs that it was fitted to. That gives {{ fitted }}
      (paper: {{ fitted.theirs }}), from {{ cell("norlund-table2", "ri-10", "fitted_start") }}. Held-out pairs give
      {{ cell("norlund-table2", "ri-10", "held_out") }}, and a fit to shuffled scores
      {{ cell("norlund-table2", "ri-10", "shuffled") }}.
  - section: details
    text: >-
      {{ link("norlund-details", "The MLP's details") }}, which only the authors' code gives. On SST (paper:
      {{ cell("norlund-table7", "rand", "sst", "mlp").theirs }}): {{ column("norlund-details", "sst") }}.
  - section: details
    text: >-
      {{ link("norlund-glove", "Variants of GloVe") }}. On the analogies:
      {{ column("norlund-glove", "overall") }}.
  - section: details
    text: >-
      {{ link("norlund-glove-sentiment", "The same with the MLP on SST") }} (paper:
      {{ cell("norlund-table7", "glove", "sst", "mlp").theirs }} for GloVe): {{ column("norlund-glove-sentiment", "sst") }}.
