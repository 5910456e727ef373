from tests.support.game import ANA, BEN, GM, MANAGER, PRIVATE_THREAD, THREAD


def play_a_bit_of_everything(party):
    """Leaves one of each thing that the store can hold, and returns the messages that still have buttons."""
    party.type(MANAGER, "/table server-die 14")
    party.type(GM, "/table die 16")
    party.type(GM, "/table die 12", THREAD)
    party.type(GM, "/table beat equal")
    party.type(GM, "/sheet die 20 character:Brand")
    party.upload(GM, "table matrix", "Level,Melee,Magia d'élite\n1-3,14,-\n4+,12,15")
    party.type(ANA, "/trial agi 25 # the wall", dice=[16, 3])
    party.type(ANA, "/roll 2x4d6dl1+ventura secret:true", PRIVATE_THREAD)
    party.type(GM, "/amend 1 against 22")
    party.type(GM, "/amend 2 void", PRIVATE_THREAD)
    party.press(BEN, party.type(BEN, "/clash str vs Ogre", dice=[6]), "Repeat")
    party.type(GM, "/npc set Rat: HP 2d6, Sling d4 missile")
    party.type(GM, "/effect Rat: blessed, -1, 3 rolls, 2 rounds")
    party.type(GM, "/turns start Rat", THREAD)
    party.give(ANA, "sheet notes", "Class: Thief\n50 ft of rope")
    party.type(ANA, "/sheet portrait https://example.com/Mira.png")
    call = party.type(GM, "/call Trial on str against 25 # the bridge")
    hidden = party.type(GM, "/call agi 25 @ana @ben hidden:true").then
    return {
        "call": party.press(ANA, call, "Roll"),
        "hidden": party.press(ANA, hidden, "Roll"),
        "tie": party.type(BEN, "/clash agi vs Mira", dice=[17]),
        "wound": party.press(GM, party.type(GM, "/attack Ogre vs Mira", dice=[9, 6]), "Apply"),
        "turn": party.type(GM, "/turns start Mira, Ogre, Brand"),
        "offer": party.type(BEN, "/trial agile 25"),
        "question": party.type(BEN, "/sheet unset axe"),
        "draft": party.submit(BEN, party.type(BEN, "/sheet edit"), "AGIlity"),
    }
