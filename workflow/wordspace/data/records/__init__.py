"""Files of records with named fields: JSON, CSV and Parquet. Each reader streams, and names the line of a fault."""
