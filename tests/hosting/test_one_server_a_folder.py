import subprocess

from tests.hosting.services import FRAYTABLE, command_line


def test_a_second_server_refuses_and_names_the_first_and_a_kill_leaves_no_lock(serve, tmp_path):
    first = serve()
    table = first.table()
    (tmp_path / "alias").symlink_to(tmp_path)
    command = [*FRAYTABLE, "--port", "0", "--database-url", f"sqlite:///{tmp_path}/alias/fraytable.sqlite3"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as second:
        said = second.stdout.readline()
        if "already serving" not in said:
            second.kill()
    assert (second.returncode, f"process {first.process.pid} " in said, first.url in said) == (1, True, True)

    assert table.id in command_line("tables", "--data-dir", tmp_path).stdout
    first.kill()
    assert table.on(serve()).get()["seq"] == 1
