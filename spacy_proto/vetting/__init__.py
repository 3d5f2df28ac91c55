"""Sets what a product's documents claim against a catalogue of requirements."""
