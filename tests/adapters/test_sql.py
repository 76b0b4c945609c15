import json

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
