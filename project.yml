title: "spacy-proto"
description: "Trains, scores and packages the pipelines (docs/training.md), and reruns the papers (docs/papers.md)."

vars:
  version: "0.2.0"
  # A GPU's number, or -1 for the CPU. A GPU needs the extra `gpu`.
  gpu: -1
  # A local folder to copy the documents from, in place of downloading them.
  mirror: ""
  # A file or folder of labels from `spacy-proto review`, to add to training. The default adds none;
  # it is not empty because spaCy would then watch the whole project for changes.
  reviewed: "assets/labels"
  # The shipped pipelines that `wheels` builds, with spaces between.
  wheels: "sm trf"
  # A file or folder of assessors' decisions from `spacy-proto vet`, for the matchers to learn.
  decisions: ""
  lg_config: "configs/lg.cfg"
  trf_config: "configs/trf.cfg"
  sm_config: "configs/sm.cfg"
  # The share of the unlabelled text that the teachers label.
  distil_share: 1.0
  # The steps in which trf learns from lg.
  tune_steps: 300
  # The encoder of the papers' workflows: minilm, bert-base or roberta-base.
  encoder: "minilm"
  # Your own labelled rows, in place of a paper's data.
  data: ""
  # Some of an experiment's runs, with commas between. Empty means all.
  runs: ""
  # The trainings behind CyBERT's spread over seeds.
  seeds: 5
  # The folder of documents to pretrain on.
  pretrain_on: "documents/3gpp"
  # 5GSum, or your own CSV with Paragraph and Simplification, in place of the clauses and RFCs.
  summaries: ""
  # The abstractive models to score, with commas between.
  summary_writers: "google-t5/t5-small"
  papers_configs: "configs/papers"
  pretrain_configs: "configs/pretrain"

# `spacy project assets` has no retries, and exits with 0 after a failed download, so the step
# `assets` fetches the documents. These entries make that command name the step, and then fail.
assets:
  - dest: "documents. This command cannot fetch them, and fails. Run: python -m spacy project run assets"
  - dest: "not/fetched/here"
    git: {repo: "", path: ""}

workflows:
  all: [assets, corpus, train-lg, train-trf, distil, train-sm, evaluate, package]
  quick: [sample, run-sample]
  train: [train-lg, train-trf, distil, train-sm]
  pel-bert: [assets, corpus, score-pel-bert]
  cybert: [assets, corpus, score-cybert]
  spec5g: [assets, corpus, score-summaries, clean, pretrain, score-spec5g]
  summary: [assets, train-summary]
  matchers: [assets, train-matchers, evaluate-matchers]

commands:
  - name: "assets"
    help: "Fetch the manifest's documents, and fail on a wrong checksum"
    script:
      - "python -m spacy_proto.training assets --mirror '${vars.mirror}'"
    deps: ["assets/manifest.tsv"]
    outputs: ["documents"]
    # An optional document that could not be had last time is tried again.
    no_skip: true

  - name: "specifications"
    help: "Without a mirror: fetch 3GPP's own files, in place of the text that has no URL"
    script:
      - "python -m spacy_proto.training specifications"

  - name: "corpus"
    help: "Rebuild the labelled texts from their references, split them, and pool unlabelled text"
    script:
      - "python -m spacy_proto.training corpus --reviewed '${vars.reviewed}'"
    deps: ["assets", "documents", "spacy_proto/data/knowledge_base.json", "${vars.reviewed}"]
    outputs: ["corpus/rows", "corpus/train", "corpus/dev", "corpus/test"]

  - name: "train-lg"
    help: "Train the large encoder on the claims"
    script:
      - "python -m spacy_proto.training train ${vars.lg_config} corpus/train/claims.spacy corpus/dev/claims.spacy training/lg --gpu ${vars.gpu}"
    deps: ["${vars.lg_config}", "corpus/train", "corpus/dev"]
    outputs: ["training/lg/model-best"]

  - name: "train-trf"
    help: "Train the transformer pipeline on the labels"
    script:
      - "python -m spacy_proto.training train ${vars.trf_config} corpus/train corpus/dev training/trf --gpu ${vars.gpu}"
    deps: ["${vars.trf_config}", "corpus/train", "corpus/dev"]
    outputs: ["training/trf/model-best"]

  - name: "distil"
    help: "Label the training documents with trf, and the claims that it doubts with lg"
    script:
      - "python -m spacy_proto.training distil training/trf/model-best training/lg/model-best corpus/distilled --share ${vars.distil_share} --gpu ${vars.gpu}"
    deps: ["training/trf/model-best", "training/lg/model-best", "corpus/rows", "corpus/train"]
    outputs: ["corpus/distilled"]

  - name: "train-sm"
    help: "Train the small pipeline on the teachers' labels and the gold ones"
    script:
      - "python -m spacy_proto.training train ${vars.sm_config} corpus/distilled/sm corpus/dev training/sm --gpu ${vars.gpu}"
    deps: ["${vars.sm_config}", "corpus/distilled", "corpus/dev"]
    outputs: ["training/sm/model-best"]

  - name: "evaluate"
    help: "Score the trained pipelines and the baseline on the test splits"
    script:
      - "python -m spacy_proto.training evaluate baseline metrics/baseline.json"
      - "python -m spacy_proto.training evaluate training/lg/model-best metrics/lg.json --gpu ${vars.gpu}"
      - "python -m spacy_proto.training evaluate training/trf/model-best metrics/trf.json --gpu ${vars.gpu}"
      - "python -m spacy_proto.training evaluate training/sm/model-best metrics/sm.json --gpu ${vars.gpu}"
    deps: ["training/lg/model-best", "training/trf/model-best", "training/sm/model-best", "corpus/rows", "assets/labels"]
    outputs: ["metrics/baseline.json", "metrics/lg.json", "metrics/trf.json", "metrics/sm.json"]

  - name: "package"
    help: "Build the en_proto_sm and en_proto_trf wheels, with model cards"
    script:
      - "python -m spacy_proto.training package training/trf/model-best trf packages"
      - "python -m spacy_proto.training package training/sm/model-best sm packages"
    deps:
      - "training/trf/model-best"
      - "training/sm/model-best"
      - "metrics/baseline.json"
      - "metrics/trf.json"
      - "metrics/sm.json"
    outputs:
      - "packages/en_proto_trf-${vars.version}-py3-none-any.whl"
      - "packages/en_proto_sm-${vars.version}-py3-none-any.whl"

  - name: "wheels"
    help: "Build the wheels from the weights inside spacy_proto; needs no other step"
    script:
      - "python -m spacy_proto.training wheels packages ${vars.wheels}"

  - name: "sample"
    help: "Write a copy of this project with few documents and short trainings"
    script:
      - "python -m spacy_proto.training sample configs/quick.cfg training/quick --mirror '${vars.mirror}' --gpu ${vars.gpu}"
    deps: ["configs/quick.cfg"]

  - name: "run-sample"
    help: "Run the workflow `all` in that copy"
    script:
      - "python -m spacy project run all training/quick"
    deps: ["training/quick/project.yml"]

  - name: "ship"
    help: "Replace the weights inside spacy_proto, where the validation score has risen"
    script:
      - "python -m spacy_proto.training ship training/lg/model-best lg"
      - "python -m spacy_proto.training ship training/trf/model-best trf"
      - "python -m spacy_proto.training ship training/sm/model-best sm"
    deps: ["metrics/baseline.json", "metrics/lg.json", "metrics/trf.json", "metrics/sm.json"]

  - name: "tune-trf"
    help: "Go on training the transformer pipeline, on lg's labels and the gold ones"
    script:
      - "python -m spacy_proto.training train ${vars.trf_config} corpus/distilled/trf corpus/dev training/tuned --start training/trf/model-best --steps ${vars.tune_steps} --rate-share 0.4 --gpu ${vars.gpu}"
    deps: ["training/trf/model-best", "corpus/distilled", "corpus/dev"]
    outputs: ["training/tuned/model-best"]

  - name: "evaluate-shipped"
    help: "Score the weights inside spacy_proto; needs only assets and corpus"
    script:
      - "python -m spacy_proto.training evaluate baseline metrics/shipped/baseline.json"
      - "python -m spacy_proto.training evaluate lg metrics/shipped/lg.json --gpu ${vars.gpu}"
      - "python -m spacy_proto.training evaluate trf metrics/shipped/trf.json --gpu ${vars.gpu}"
      - "python -m spacy_proto.training evaluate sm metrics/shipped/sm.json --gpu ${vars.gpu}"
    deps: ["corpus/rows"]

  - name: "folds"
    help: "Score both configs and the baseline on 5GSC in five folds"
    script:
      - "python -m spacy_proto.training folds ${vars.trf_config} ${vars.sm_config} metrics/folds.json --gpu ${vars.gpu}"
    deps: ["${vars.trf_config}", "${vars.sm_config}", "corpus/rows"]
    outputs: ["metrics/folds.json"]

  - name: "train-summary"
    help: "Train proto_summary on the RFCs' abstracts, and ship it if its validation score has risen"
    script:
      - "python -m spacy_proto.training papers train-summary configs/summary.cfg training/summary"
      - "python -m spacy_proto.training ship training/summary summary"
    deps: ["configs/summary.cfg", "documents"]
    outputs: ["training/summary"]

  - name: "train-matchers"
    help: "Train and calibrate the matchers of `vet`, and ship those whose validation score has risen"
    script:
      - "python -m spacy_proto.training matchers rows --decisions '${vars.decisions}'"
      - "python -m spacy_proto.training matchers train configs/matchers.cfg trf --gpu ${vars.gpu}"
      - "python -m spacy_proto.training matchers calibrate configs/matchers.cfg trf"
      - "python -m spacy_proto.training matchers train configs/matchers.cfg sm --gpu ${vars.gpu}"
      - "python -m spacy_proto.training matchers calibrate configs/matchers.cfg sm"
      - "python -m spacy_proto.training matchers ship"
    deps: ["configs/matchers.cfg", "assets", "documents"]
    outputs: ["training/matchers"]

  - name: "evaluate-matchers"
    help: "Score the matchers inside spacy_proto, beside keyword search; needs only assets"
    script:
      - "python -m spacy_proto.training matchers rows"
      - "python -m spacy_proto.training matchers score trf metrics/matchers/trf.json"
      - "python -m spacy_proto.training matchers score sm metrics/matchers/sm.json"
    deps: ["spacy_proto/data/matchers", "assets", "documents"]
    outputs: ["metrics/matchers"]

  # The steps below read files that a variable may or may not name, so spaCy cannot tell when to
  # skip them. They keep each finished training under training/, and go on from there.
  - name: "score-summaries"
    help: "SPEC5G: score the three kinds of summary beside lead and TextRank"
    script:
      - "python -m spacy_proto.training papers summaries sm --data '${vars.summaries}' --writers '${vars.summary_writers}'"
    no_skip: true

  - name: "clean"
    help: "SPEC5G: turn a folder of documents into sentences to pretrain on"
    script:
      - "python -m spacy_proto.training papers clean '${vars.pretrain_on}' corpus/pretraining.txt --data '${vars.data}'"
    no_skip: true

  - name: "pretrain"
    help: "SPEC5G: pretrain the encoder as a masked language model"
    script:
      - "python -m spacy_proto.training papers pretrain '${vars.pretrain_configs}/${vars.encoder}.cfg' corpus/pretraining.txt training/pretrained/${vars.encoder} --gpu ${vars.gpu}"
    deps: ["corpus/pretraining.txt"]
    no_skip: true

  - name: "score-spec5g"
    help: "SPEC5G: score security sentences before and after pretraining"
    script:
      - "python -m spacy_proto.training papers spec5g '${vars.papers_configs}/spec5g.cfg' training/pretrained/${vars.encoder}/encoder --encoder ${vars.encoder} --runs '${vars.runs}' --data '${vars.data}' --gpu ${vars.gpu}"
    no_skip: true

  - name: "score-pel-bert"
    help: "PEL-BERT: cross-validate its models, on its authors' splits and on splits by RFC"
    script:
      - "python -m spacy_proto.training papers pel-bert '${vars.papers_configs}/pel-bert.cfg' --encoder ${vars.encoder} --runs '${vars.runs}' --data '${vars.data}' --gpu ${vars.gpu}"
    no_skip: true

  - name: "score-cybert"
    help: "CyBERT: the range test, the depth of the head, and the spread over seeds"
    script:
      - "python -m spacy_proto.training papers cybert '${vars.papers_configs}/cybert.cfg' --seeds ${vars.seeds} --encoder ${vars.encoder} --runs '${vars.runs}' --data '${vars.data}' --gpu ${vars.gpu}"
    no_skip: true

  - name: "papers-page"
    help: "Put the papers' tables and plots into docs/papers.md"
    script:
      - "python -m spacy_proto.training papers page docs/papers.md"
    no_skip: true
