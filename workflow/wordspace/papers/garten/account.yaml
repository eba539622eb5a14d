# This paper's points in the account. report/account.py lists the functions that they can call.
account:
  - section: details
    text: >-
      A stop list. In {{ link("garten-table1") }} DVRS-300 scores {{ cell("garten-table1", "dvrs-300") }} with a stop list
      and {{ cell("garten-table1-as-written", "dvrs-300") }} as written; the paper has
      {{ cell("garten-table1", "dvrs-300").theirs }}.
  - section: details
    text: >-
      In {{ link("garten-table2") }} it scores {{ cell("garten-table2", "dvrs-300") }} and
      {{ cell("garten-table2-as-written", "dvrs-300") }}; the paper has {{ cell("garten-table2", "dvrs-300").theirs }}.
  - section: details
    text: >-
      Whether two DVRS spaces share their random vectors. Sentences joined with paragraphs score
      {{ cell("garten-table3", "concat+dvrs-sent+dvrs-300") }} with a seed each, as in Table 3, and
      {{ cell("garten-units", "concat+dvrs-sent+dvrs-300-seed2") }} with one seed.
  - section: far
    after: garten-table1
    text: >-
      {% set rows = ["sg-300", "sg-1024"] %}
      {% set skipgram = gaps("garten-table1", rows) | map("abs") | max %}
      {% set cbow = gaps("garten-table1", rows, "garten-controls", ["cbow-300", "cbow-1024"]) | map("abs") | max %}
      {% if cbow <= FAR < skipgram %}
      The paper's skip-gram cells in that table are up to {{ skipgram | round(1) }} points from our skip-gram's, but within
      {{ cbow | round(1) }} of {{ link("garten-controls", "our CBOW's") }}. The paper says that it trained both, and shows
      only skip-gram.
      {% endif %}
  - section: far
    after: garten-table3
    text: >-
      {% set rows = ["dvrs-sent", "concat+dvrs-sent+dvrs-300", "concat+dvrs-sent+cbow-para-50", "concat+dvrs-sent+sg-sent-10"] %}
      {% set again = rows | map("replace", "dvrs-sent", "dvrs-300-seed2") | list %}
      In that table, our rows with DVRS sent differ from the paper's by {{ span(gaps("garten-table3", rows)) }} points.
      {{ link("garten-units", "With a second DVRS on paragraphs") }} in its place, they differ by
      {{ span(gaps("garten-table3", rows, "garten-units", again)) }}. Joining the two seeds takes DVRS's score from
      {{ cell("garten-units", "dvrs-300") }} to {{ cell("garten-units", again[1]) }}, and joining the two units takes the
      paper's from {{ cell("garten-table3", "dvrs-300").theirs }} to {{ cell("garten-table3", rows[1]).theirs }}.
