import pytest

from eventstore.log.records import Member
from eventstore.service.seating import Sitter, seat


def person(number):
    return Member(number, f"N{number}")


@pytest.mark.parametrize(
    ("waiting", "gone"), [(1, {None}), (2, {None}), (3, {None, 3}), (4, {None, 3, 4})]
)
def test_the_queue_takes_a_computers_seat_a_free_one_an_idlers_and_then_a_regulars(waiting, gone):
    others = [
        Sitter(person(2), streak=2),
        Sitter(person(3), streak=1, idle=True),
        Sitter(person(4), streak=3),
        Sitter(Member(None, "Bolt")),
    ]
    queue = [person(10 + number) for number in range(waiting)]
    seating = seat(Sitter(person(1), streak=9), others, queue, seats=6)
    seated = [each.member for each in seating.seated]
    assert {each.member.user for each in others if each.member not in seated} == gone
    assert (seated[0], seated[-waiting:]) == (person(1), queue)
    assert seating.queue == seating.moved == [person(n) for n in (4, 3) if n in gone]


def test_in_a_group_of_forty_everyone_plays_in_any_three_games():
    host, *seated = (Sitter(person(number)) for number in range(14))
    queue, tables = [person(number) for number in range(14, 40)], []
    for _ in range(6):
        (host, *seated), queue, _ = seat(host, seated, queue, seats=14)
        tables.append({each.member.user for each in (host, *seated)})
    assert all(set().union(*tables[n : n + 3]) == set(range(40)) for n in range(4))


@pytest.mark.parametrize(("last", "moved"), [(person(3), [person(3)]), (Member(None, "Bolt"), [])])
def test_a_new_host_takes_just_one_seat_at_a_full_table_that_does_not_rotate(last, moved):
    seating = seat(Sitter(person(9)), [Sitter(person(2)), Sitter(last)], [], seats=2, rotates=False)
    assert ([each.member for each in seating.seated], seating.moved) == (
        [person(9), person(2)],
        moved,
    )


def test_a_new_host_and_the_queue_each_take_a_computers_seat_at_a_full_table():
    others = [Sitter(person(2)), Sitter(Member(None, "Bolt")), Sitter(Member(None, "Cog"))]
    seating = seat(Sitter(person(8)), others, [person(9)], seats=3)
    assert [each.member for each in seating.seated] == [person(8), person(2), person(9)]
