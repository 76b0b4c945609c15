import json
import socket
import uuid

import pytest
import sqlalchemy as sa

from recipe_adapters.errors import ConfigError


def query(read, text):
    return read({}, f"notes: {{database: DB_URL, query: {json.dumps(text)}}}")


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.services)])
def connection(request, tmp_path, monkeypatch):
    url = f"sqlite:///{tmp_path}/a b.db" if request.param == "sqlite" else request.getfixturevalue("postgres_url")
    monkeypatch.setenv("DB_URL", url)
    with sa.create_engine(url, poolclass=sa.NullPool, isolation_level="AUTOCOMMIT").connect() as connection:
        connection.exec_driver_sql("CREATE TABLE letters (person_id bigint, note_id numeric, text text)")
        connection.exec_driver_sql("INSERT INTO letters VALUES (123456789012345678, 1.0, 'SECRET')")
        yield connection
        connection.exec_driver_sql("DROP TABLE letters")


def test_numbers_become_their_digits(read, connection):
    (row,) = query(read, "-- all\nSELECT * FROM letters").rows
    assert (row["person_id"], row["note_id"]) == ("123456789012345678", "1")


@pytest.mark.parametrize(
    "text",
    [
        "WITH gone AS (DELETE FROM letters RETURNING *) SELECT * FROM gone",
        "WITH one AS (SELECT 1) DELETE FROM letters RETURNING *",
        "SELECT * INTO copied FROM letters",
    ],
)
def test_a_query_cannot_write(read, connection, text):
    assert query(read, text).codes == [("query-failed", "error")]
    assert connection.exec_driver_sql("SELECT count(*) FROM letters").scalar() == 1


@pytest.mark.parametrize("text", ["select 1; commit; delete from letters", "DELETE FROM letters"])
def test_only_one_select_is_accepted(read, text):
    with pytest.raises(ConfigError, match=r"notes\.query"):
        query(read, text)


def test_wrong_names(read, connection):
    assert 'Did you mean "letters"?' in read({}, "notes: {database: DB_URL, table: leters}").problems[0].message
    assert query(read, "SELECT person_id, text FROM letters").codes == [("missing-column", "error")]


@pytest.mark.services
def test_postgres_streams_read_only_and_hides_cells(read, postgres_url, monkeypatch):
    monkeypatch.setenv("DB_URL", postgres_url)
    found = query(read, "SELECT 1 person_id, 1 note_id, current_setting('transaction_read_only') AS text")
    assert found.rows[0]["text"] == "on"
    fails_late = "repeat('a', 9000) || (CASE WHEN i < 3000 THEN '1' ELSE 'SECRET' END)::int"
    found = query(read, f"SELECT i person_id, i note_id, {fails_late} AS text FROM generate_series(1, 3000) i")
    assert found.rows, "rows come before the query ends"
    assert found.codes == [("query-failed", "error")]


@pytest.mark.services
def test_a_refused_login_hides_the_url(read, postgres_url, monkeypatch):
    monkeypatch.setenv("DB_URL", postgres_url.replace("//postgres@", "//SECRET:SECRET@"))
    assert query(read, "SELECT 1").codes == [("no-connection", "error")]


@pytest.mark.parametrize(
    ("url", "code"),
    [("", "missing-variable"), ("user:SECRET", "bad-url"), ("sqlite:///SECRET.db", "no-connection")],
    ids=["unset", "malformed", "absent"],
)
def test_wrong_urls(read, monkeypatch, tmp_path, url, code):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DB_URL", url)
    assert query(read, "SELECT 1").codes == [(code, "error")]
    assert read({}, "notes: {database: DB_URL, format: omop}").codes == [(code, "error")]
    assert not (tmp_path / "SECRET.db").exists()


@pytest.fixture
def new_database(postgres_url, monkeypatch):
    """Creates a PostgreSQL database, runs statements in it as bytes, and makes it DB_URL's."""
    import psycopg

    server = postgres_url.replace("+psycopg", "").removesuffix("/postgres")
    name = f"d{uuid.uuid4().hex}"

    def create(statements, encoding="UTF8"):
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} ENCODING '{encoding}' TEMPLATE template0")
        with psycopg.connect(f"{server}/{name}", autocommit=True) as connection:
            connection.execute(statements.replace(b"THIS", name.encode()))
        monkeypatch.setenv("DB_URL", f"{postgres_url.removesuffix('/postgres')}/{name}")

    return create


@pytest.mark.services
@pytest.mark.parametrize(("stored", "stated"), [("utf-8", ""), ("cp1252", ""), ("iso-8859-15", "iso-8859-15")])
def test_sql_ascii(read, new_database, stored, stated):
    table = """CREATE TABLE cr (person_id int, note_id text, "résumé" text);
        INSERT INTO cr VALUES (1, 'é', 'Exérèse, cœur'), (1, 'b', 'plain')"""
    new_database(table.encode(stored), "SQL_ASCII")
    source = "database: DB_URL, columns: {text: résumé}" + (f", encoding: {stated}" if stated else "")
    found = read({}, f"notes: {{{source}, table: cr}}")
    assert [(row["note_id"], row["text"]) for row in found.rows] == [("é", "Exérèse, cœur"), ("b", "plain")]
    found = read({}, f"notes: {{{source}, query: \"SELECT * FROM cr WHERE note_id = 'é'\"}}")
    assert (found.counts.used, found.codes) == ((1, []) if stated else (0, [("wrong-encoding", "error")]))


@pytest.mark.services
@pytest.mark.parametrize("type_", ["date", "timestamp", "timestamptz"])
def test_a_time_that_python_cannot_hold_is_missing(read, new_database, type_):
    days = "'infinity', '-infinity', '0044-03-15 BC', '10000-01-02', '2020-03-12 12:00'"
    new_database(
        f"""ALTER DATABASE THIS SET DateStyle TO 'SQL, DMY';
        CREATE TABLE cr AS SELECT 1 person_id, day note_id, 'a' AS text, day::{type_} note_date
        FROM unnest(ARRAY[{days}]) AS day""".encode()
    )
    for origin in ("table: cr", "query: SELECT * FROM cr"):
        found = read({}, f"timezone: UTC\nnotes: {{database: DB_URL, {origin}}}")
        assert [str(row["note_date"]) for row in found.rows] == ["None"] * 4 + ["2020-03-12"]


@pytest.mark.services
def test_foreign_and_partitioned_tables(read, new_database):
    new_database(
        b"""CREATE EXTENSION file_fdw; CREATE SERVER files FOREIGN DATA WRAPPER file_fdw;
        CREATE FOREIGN TABLE measurement (person_id int, measurement_concept_id int, measurement_date date,
            unit_concept_id int) SERVER files OPTIONS (program 'echo 1,0,2020-01-01,9631', format 'csv');
        CREATE TABLE concept AS SELECT 9631 concept_id, 'x' concept_name, 'UCUM' vocabulary_id, 'pmol/dL' concept_code;
        CREATE TABLE death (person_id int, death_date date) PARTITION BY RANGE (death_date);
        CREATE TABLE death_2021 PARTITION OF death DEFAULT; INSERT INTO death VALUES (1, '2021-01-01')"""
    )
    found = read({}, "events: {database: DB_URL, format: omop}", "events")
    assert [(row["event_type"], row["unit"]) for row in found.rows] == [("measurement", "pmol/dL"), ("death", None)]


def test_a_table_that_no_catalogue_lists_is_read_like_a_synonym(read, connection, monkeypatch):
    monkeypatch.setattr(sa.Inspector, "get_table_names", lambda *_: [])
    assert read({}, "notes: {database: DB_URL, table: LETTERS}").counts.used == 1


@pytest.mark.services
def test_a_failed_connection_names_its_cause(read, postgres_url, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        causes = {
            postgres_url + "SECRET": "no such database",
            postgres_url.replace("//postgres@", "//SECRET@"): "user cannot log in",
            f"postgresql+psycopg://a:SECRET@127.0.0.1:{closed.getsockname()[1]}/a": "no server answers",
        }
        for url, cause in causes.items():
            monkeypatch.setenv("DB_URL", url)
            (problem,) = query(read, "SELECT 1").problems
            assert cause in problem.message
            assert "password" not in problem.message
