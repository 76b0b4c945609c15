"""FHIR R4: bulk NDJSON, bundles and single resources."""

from recipe_adapters.sources.fhir.reader import ExportReader, companion_files, read_fhir

__all__ = ["ExportReader", "companion_files", "read_fhir"]
