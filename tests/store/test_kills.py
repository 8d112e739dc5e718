from tests.kills import Ordeal
from tests.server import Server


def test_a_server_killed_under_load_keeps_all_that_it_acknowledged(database_url, tmp_path):
    with Server(tmp_path, environment={"DATABASE_URL": database_url}) as server:
        ordeal = Ordeal(server, database_url)
        for _ in range(2):
            ordeal.kill_once()
        assert ordeal.links and ordeal.submissions and ordeal.cut_off
        assert ordeal.lost() == ([], [])

        ordeal.links.append(never_stored := {"id": "0" * 24})
        ordeal.submissions.append("Never sent")
        assert ordeal.lost() == ([never_stored], ["Never sent"])
