from bot.slash.clock import Clock


def test_a_busy_moment_does_not_make_later_interactions_look_fresh():
    clock = Clock(lambda: 0)
    for lag in (2.6, 2.9):
        clock.was_in_time(lag)
    assert (clock.age(0.6), clock.age(3.2)) == (0.6, None)


def test_a_wrong_clock_is_learnt_and_so_is_its_correction():
    clock = Clock(lambda: 0)
    for gap in (4, 3600, -3600, 0):
        assert clock.age(gap) is None
        clock.was_in_time(gap)
        assert (clock.age(gap + 0.5), clock.age(gap + 3)) == (0.5, None)


def test_a_clock_that_is_only_a_little_ahead_is_learnt_in_time():
    now, ages = [0], []
    clock = Clock(lambda: now[0])
    for now[0], lag in ((0, 2.5), (60, 2), (121, 2.75)):
        clock.was_in_time(lag)
        ages.append(clock.age(2.25))
    assert ages == [None, None, 0.25]
