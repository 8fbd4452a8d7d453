"""The SQLite file: opening and migrating it, reading, and committing in batches."""

from db.database.connection import Database
from db.database.errors import DatabaseBusy, DatabaseInUse, StorageError
from db.database.maintenance import Inspection, backup, inspect
from db.database.schema import MIN_SQLITE
from db.database.writer import Statement

__all__ = [
    "MIN_SQLITE",
    "Database",
    "DatabaseBusy",
    "DatabaseInUse",
    "Inspection",
    "Statement",
    "StorageError",
    "backup",
    "inspect",
]
