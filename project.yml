title: "spacy-proto"
description: "Trains, scores and packages the sm and trf pipelines. See docs/training.md."

vars:
  version: "0.1.0"
  # A GPU's number, or -1 for the CPU. A GPU needs the extra `gpu`.
  gpu: -1
  # A local folder to copy the documents from, in place of downloading them.
  mirror: ""
  trf_config: "configs/trf.cfg"
  sm_config: "configs/sm.cfg"
  # The share of the unlabelled text that the teacher labels.
  distil_share: 1.0

workflows:
  all: [assets, corpus, train-trf, distil, train-sm, evaluate, package]
  train: [train-trf, distil, train-sm]

commands:
  - name: "assets"
    help: "Fetch the manifest's documents, and fail on a wrong checksum"
    script:
      - "python -m spacy_proto.training assets --mirror '${vars.mirror}'"
    deps: ["assets/manifest.tsv"]
    outputs: ["documents"]

  - name: "corpus"
    help: "Rebuild the labelled texts from their references, split them, and pool unlabelled text"
    script:
      - "python -m spacy_proto.training corpus"
    deps: ["assets", "documents", "spacy_proto/data/knowledge_base.json"]
    outputs: ["corpus/rows", "corpus/train", "corpus/dev", "corpus/test"]

  - name: "train-trf"
    help: "Train and calibrate the transformer pipeline"
    script:
      - "python -m spacy train ${vars.trf_config} --output training/trf --paths.train corpus/train --paths.dev corpus/dev --gpu-id ${vars.gpu}"
      - "python -m spacy_proto.training calibrate training/trf/model-best corpus/dev --gpu ${vars.gpu}"
    deps: ["${vars.trf_config}", "corpus/train", "corpus/dev"]
    outputs: ["training/trf/model-best"]

  - name: "distil"
    help: "Label the training documents with the transformer pipeline"
    script:
      - "python -m spacy_proto.training distil training/trf/model-best corpus/distilled --share ${vars.distil_share} --gpu ${vars.gpu}"
    deps: ["training/trf/model-best", "corpus/rows"]
    outputs: ["corpus/distilled"]

  - name: "train-sm"
    help: "Train and calibrate the small pipeline on the teacher's labels and the gold ones"
    script:
      - "python -m spacy train ${vars.sm_config} --output training/sm --paths.train corpus/distilled --paths.dev corpus/dev --gpu-id ${vars.gpu}"
      - "python -m spacy_proto.training calibrate training/sm/model-best corpus/dev --gpu ${vars.gpu}"
    deps: ["${vars.sm_config}", "corpus/distilled", "corpus/dev"]
    outputs: ["training/sm/model-best"]

  - name: "evaluate"
    help: "Score both trained pipelines and the baseline on the test splits"
    script:
      - "python -m spacy_proto.training evaluate baseline metrics/baseline.json"
      - "python -m spacy_proto.training evaluate training/trf/model-best metrics/trf.json --gpu ${vars.gpu}"
      - "python -m spacy_proto.training evaluate training/sm/model-best metrics/sm.json --gpu ${vars.gpu}"
    deps: ["training/trf/model-best", "training/sm/model-best", "corpus/rows", "assets/labels"]
    outputs: ["metrics/baseline.json", "metrics/trf.json", "metrics/sm.json"]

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

  - name: "ship"
    help: "Replace the weights inside spacy_proto, where the validation score has risen"
    script:
      - "python -m spacy_proto.training ship training/trf/model-best trf"
      - "python -m spacy_proto.training ship training/sm/model-best sm"
    deps: ["metrics/baseline.json", "metrics/trf.json", "metrics/sm.json"]

  - name: "evaluate-shipped"
    help: "Score the weights inside spacy_proto; needs only assets and corpus"
    script:
      - "python -m spacy_proto.training evaluate baseline metrics/shipped/baseline.json"
      - "python -m spacy_proto.training evaluate trf metrics/shipped/trf.json --gpu ${vars.gpu}"
      - "python -m spacy_proto.training evaluate sm metrics/shipped/sm.json --gpu ${vars.gpu}"
    deps: ["corpus/rows"]

  - name: "folds"
    help: "Score both configs and the baseline on 5GSC in five folds"
    script:
      - "python -m spacy_proto.training folds ${vars.trf_config} ${vars.sm_config} metrics/folds.json --gpu ${vars.gpu}"
    deps: ["${vars.trf_config}", "${vars.sm_config}", "corpus/rows"]
    outputs: ["metrics/folds.json"]
