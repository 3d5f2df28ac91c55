"""The experiments of PEL-BERT, CyBERT and SPEC5G, run on the product's own components."""
