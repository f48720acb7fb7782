-- One row is a table or view of the database `source`, with its columns.
select
    schema_name,
    table_name,
    list(column_name order by column_index) as column_names,
    table_oid in (select tables.table_oid from duckdb_tables() as tables) as is_table
from duckdb_columns()
where database_name = getvariable('source')
group by schema_name, table_name, table_oid
order by schema_name, table_name;
