import pytest
from sqlalchemy import exists, select

from webapp.store import findings, jobs, quotas
from webapp.store.links import StoredTable

OR = "p1,p2,d\n0,0,0\n0,1,1\n1,0,1\n1,1,1\n"


def test_a_table_goes_with_its_last_link(lab, make_run):
    first, second = make_run()["id"], make_run(rate="2")["id"]
    lab.links.delete(first)
    assert lab.links.open_run(second).epochs
    lab.links.delete(second)
    with lab.database.transaction() as connection:
        assert (connection.scalar(select(exists().select_from(StoredTable))), quotas.count(connection)) == (False, 0)


@pytest.mark.parametrize("table", [OR, OR + OR[8:] * 500], ids=["in the request", "in the pool"])
def test_a_waiting_file_goes_with_the_last_link_trained_from_it_and_no_other_does(table, lab, client, monkeypatch):
    monkeypatch.setattr(lab.jobs, "start", lambda *call: lab.jobs.wait(*call))  # the job's ID is then the link's
    older, own, newer = (client.post("/data", data={"text": table}).location for _ in range(3))
    first, second = (client.post(f"{own}/train").location.rpartition("/")[2] for _ in range(2))
    lab.links.delete(first)
    assert client.get(own).status_code == 200
    lab.links.delete(second)
    assert [client.get(preview).status_code for preview in (older, own, newer)] == [200, 404, 200]


def test_results_that_may_quote_the_table_go_but_not_a_job_that_leads_someone_to_their_link(lab, client, make_run):
    doomed, other = make_run(), make_run("p,d\n0,0\n1,1\n")
    verdict, training = jobs.add(lab.database), jobs.add(lab.database)
    findings.remember(lab.database, "a verdict", verdict)
    jobs.change(lab.database, [verdict, training], state=jobs.State.DONE, result={"value": other["id"]})
    lab.links.delete(doomed["id"])
    assert jobs.get(lab.database, verdict) is None
    assert client.get(f"/jobs/{training}").location == other["url"]
