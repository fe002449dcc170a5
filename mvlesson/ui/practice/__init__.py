"""The practice page (`desk`) and the mock exam (`paper`), both drawn on one `sheet`."""
