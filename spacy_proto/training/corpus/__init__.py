"""From the manifest's documents and the labels to the rows and DocBins that training reads."""
