from tests.support.surfaces import said


def test_each_change_leaves_one_event_that_can_be_found_by_what_it_touched(cli, db, notes):
    added = cli("add", notes("a.md", "Harbour Town has two piers."))
    entry_id = added["deposit"]["results"][0]["entry_id"]
    particle_id = added["learned"]["top_claims"][0]["id"]
    cli.state(said("Cats sleep.", "Cat"))
    for _ in range(2):
        cli("particle", "retract", particle_id, "--reason", "Miscounted.", "--yes")

    def types(*options):
        return [event["type"].partition("_")[2] for event in cli("events", "list", *options)]

    assert types() == ["RETRACTED", "ASSERTED", "EXTRACTED", "DEPOSITED"]
    assert types("--particle", particle_id[:8]) == ["RETRACTED", "EXTRACTED"]
    assert types("--entry", entry_id) == ["EXTRACTED", "DEPOSITED"]
    assert types("--entry", entry_id, "--particle", particle_id) == ["EXTRACTED"]
    assert types("--subject", "Cat") == types("--type", "particles_asserted") == ["ASSERTED"]

    event = cli("events", "show", cli("events", "list", "--limit", 1)[0]["id"][:8])
    assert (event["seq"], event["actor"], event["reason"]) == (4, "local:tester", "Miscounted.")
    assert [(touch["id"], touch["status"]) for touch in event["touched"]] == [
        (particle_id, "RETRACTED")
    ]
    assert "Miscounted" not in str(db("MATCH (e:Event) RETURN properties(e)"))


def test_a_retraction_needs_consent(cli):
    cli.state(said("Cats sleep."))
    particle_id = cli("query", "cats")["hits"][0]["particle"]["id"]
    retract = ("particle", "retract", particle_id, "--reason", "Wrong.")

    assert "--yes" in cli.error(*retract)["hint"]
    assert cli(*retract, "--dry-run")["status"] == "ACTIVE"
    assert cli(*retract, "--yes")["status"] == "RETRACTED"
