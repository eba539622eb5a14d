# For `snakemake --sdm conda`. The jobs take the package itself from the checkout.
channels:
  - conda-forge
dependencies:
  - python =3.11
  - backports.zstd >=1
  - click >=8.2
  - filelock >=3.16
  - gensim >=4.4
  - jinja2 >=3.1
  - matplotlib-base >=3.9
  - numba >=0.62
  - numpy >=2.0
  - pandas >=2.2
  - platformdirs >=4
  - psutil >=6
  - pyarrow >=17
  - pydantic >=2.10
  - pyyaml >=6
  - regex >=2024.11.6
  - requests >=2.32
  - scikit-learn >=1.6
  - scipy >=1.13
  - smart_open >=7.5
  - threadpoolctl >=3.5
  - tqdm >=4.66
  - pip
  - pip: [mwparserfromhell>=0.7]
