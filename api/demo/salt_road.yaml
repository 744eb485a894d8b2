# A made-up arc of four sessions that uses all five house rules. Copy it to start a script of your own.
# The first three sessions use a real deck, so that the script can name its cards.
campaign:
  name: The Salt Road
  arc: The drowned toll
  rules:
    table_dice: true
    cards: {deck: table}
    tokens: {flashbacks: true}
    damaged_aspects: {}
    ammo: {style: bullets}
    storms: {}

acts:
  - add_player: {name: Ines}
  - add_player: {name: Tomás}
  - add_player: {name: Yuki}
  - create_character:
      name: Wren
      player: Ines
      level: 3
      high_concept: Best Outrider of the Salt Guild
      trouble: Owes the Ferrymen
      aspects: [Never Leaves a Wagon Behind]
      skills: {Shoot: 4, Athletics: 3, Notice: 3, Drive: 2, Stealth: 2, Will: 1, Physique: 1}
      stunts: [{name: Saddle Shot, text: +2 to Shoot when creating an advantage from the back of a moving mount.}]
  - add_weapon: {character: Wren, name: Carbine, rating: 1, capacity: 16, magazines: 2, modes: [burst, auto]}
  - create_character:
      name: Brother Ossian
      player: Tomás
      level: 3
      refresh: 4
      high_concept: Trusted Keeper of the Cold Wells
      trouble: Cannot Refuse a Stranger
      skills: {Stormcaller: 4, Lore: 3, Will: 3, Empathy: 2, Rapport: 2, Physique: 1}
  - attune: {character: Brother Ossian, storm: glacier, aspect: Winter in His Bones}
  - create_character:
      name: Magpie
      player: Yuki
      level: 2
      armor: 1
      high_concept: Welcome at Every Card Table
      trouble: One Lie Too Many
      aspects: [My Sister Still Writes]
      skills: {Deceive: 4, Burglary: 3, Rapport: 3, Athletics: 2, Fight: 2, Contacts: 1}
      stunts: [{name: Second Face, text: 'Once a session, be taken for someone who belongs here.'}]
  - add_weapon: {character: Magpie, name: Sleeve pistol, capacity: 2, magazines: 1}
  - create_character:
      name: The Tollkeeper
      hidden: true
      high_concept: Drowned, and Still Collecting
      description: He sank the old bridge himself.
      skills: {Provoke: 4, Fight: 3, Will: 3, Physique: 2}

  - start_session: {title: Dust on the horizon, date: 2026-03-07}
  - create_character: {name: Flat Riders, mob: {quality: fair, count: 3}, high_concept: Hungry and Fast, skills: {Shoot: 1, Athletics: 1}}
  - start_scene: {name: Ambush at the salt pans, zones: [Wagons, Open flat, Ridge]}
  - move: {character: Wren, zone: Wagons}
  - move: {character: Brother Ossian, zone: Wagons}
  - move: {character: Magpie, zone: Wagons}
  - move: {character: Flat Riders, zone: Open flat}
  - start_turn: {character: Brother Ossian}
  - as: Tomás
    roll: {character: Brother Ossian, skill: Stormcaller, barrier: {name: Rime Wall, between: [[Wagons, Open flat]]}, dice: '0-00', resolve: true}
  - {start_turn: {character: Magpie}, as: Tomás}
  - as: Yuki
    roll: {character: Magpie, action: create_advantage, skill: Deceive, aspect: A Decoy Strongbox, difficulty: 2, dice: '+0+-', resolve: true}
  - {bank_cards: {character: Magpie, cards: [3, 1]}, as: Yuki}
  - {start_turn: {character: Flat Riders}, as: Yuki}
  - roll: {character: Flat Riders, action: attack, skill: Shoot, targets: [Wren], dice: '+0-0'}
  - {defend: {character: Wren, barrier: Rime Wall, stand: true}, as: Ines}
  - resolve: {character: Flat Riders}
  - start_turn: {character: Wren}
  - {roll: {character: Wren, action: attack, skill: Shoot, weapon: Carbine, fire: burst, targets: [Flat Riders], dice: '+000'}, as: Ines}
  - defend: {character: Flat Riders, barrier: Rime Wall}
  - {invoke: {character: Wren, aspect: A Decoy Strongbox, free: true, card: 3}, as: Ines}
  - stand: {character: Flat Riders}
  - {resolve: {character: Wren}, as: Ines}
  - end_scene:
  - retire_character: {character: Flat Riders}
  - award_tokens: {player: Yuki, reason: roleplay, amount: 2, note: Sold the riders an empty box}
  - award_tokens: {player: Ines, reason: roleplay}
  - end_session:
  - award_tokens: {player: Tomás, reason: journal}

  - start_session: {title: The ferry at Low Sorrow, date: 2026-03-21}
  - award_tokens: {player: Ines, reason: recap}
  - create_character: {name: Captain Hale, high_concept: Ferryman with a Long Memory, skills: {Provoke: 3, Notice: 2, Athletics: 2}}
  - start_scene: {name: The landing}
  - offer_compel: {target: Wren, aspect: Owes the Ferrymen}
  - {accept_compel: {character: Wren}, as: Ines}
  - roll: {character: Captain Hale, action: attack, skill: Provoke, track: mental, targets: [Wren], dice: '+000'}
  - {defend: {character: Wren, skill: Will, dice: '0000', stand: true}, as: Ines}
  - resolve: {character: Captain Hale}
  - {absorb: {character: Wren, aspect: Best Outrider of the Salt Guild}, as: Ines}
  - start_scene: {name: A race for the last boat}
  - rewrite_aspect: {aspect: Best Outrider of the Salt Guild, name: Outrider Under Suspicion, note: Word of the debt has reached the Guild}
  - start_contest: {name: The last boat, sides: [Magpie, Captain Hale]}
  - {roll: {character: Magpie, skill: Athletics, tokens: 2, dice: '++00'}, as: Yuki}
  - roll: {character: Captain Hale, skill: Athletics, dice: '00-0'}
  - resolve: {character: Magpie}
  - {roll: {character: Magpie, skill: Athletics, dice: '--00'}, as: Yuki}
  - roll: {character: Captain Hale, skill: Athletics, dice: '+000'}
  - {invoke: {character: Magpie, aspect: Welcome at Every Card Table, card: 4}, as: Yuki}
  - resolve: {character: Magpie}
  - end_scene:
  - {spend_tokens: {player: Tomás, use: clue, note: Who pays the ferrymen}, as: Tomás}
  - award_tokens: {player: Ines, reason: roleplay, amount: 2}
  - award_tokens: {player: Tomás, reason: roleplay, amount: 2}
  - end_session:
  - award_tokens: {player: Yuki, reason: journal}
  - award_tokens: {player: Ines, reason: content, amount: 6, note: A map of the salt pans}

  - start_session: {title: What the well remembers, date: 2026-04-04}
  - award_tokens: {player: Yuki, reason: recap}
  - start_scene: {name: The cold well}
  - create_aspect: {name: A Stair Behind the Ice, hidden: true}
  - write_note: {text: The Tollkeeper hears whatever is said near water., secret: true}
  - {roll: {character: Brother Ossian, action: create_advantage, skill: Lore, discover: true, difficulty: 3, dice: '+000'}, as: Tomás}
  - resolve: {character: Brother Ossian, aspect: A Stair Behind the Ice}
  - {bank_cards: {character: Brother Ossian, cards: [2]}, as: Tomás}
  - deal_hit: {character: Magpie, shifts: 4, note: The stair gives way}
  - as: Yuki
    absorb: {character: Magpie, aspect: One Lie Too Many, boxes: [2], consequences: [{severity: mild, name: Twisted Ankle}]}
  - spend_tokens: {player: Ines, use: flashback, character: Wren, note: She bought rope at the last market}
  - deduct_tokens: {player: Tomás, amount: 2, note: Read the GM's map}
  - undo: {reason: It was lying face up}
  - end_scene:
  - plan_repair:
      character: Wren
      aspect: Outrider Under Suspicion
      steps: [Pay off the ferrymen, Bring the caravan in whole]
  - milestone: {kind: minor}
  - {update_character: {character: Magpie, skills: {Athletics: 1, Contacts: 2}}, as: Yuki}
  - award_tokens: {player: Tomás, reason: roleplay, amount: 2}
  - award_tokens: {player: Yuki, reason: roleplay}
  - end_session:
  - award_tokens: {player: Ines, reason: journal}

  - change_rules:
      note: From here the server deals, and each hand is secret
      rules:
        table_dice: true
        cards: {deck: server}
        tokens: {flashbacks: true}
        damaged_aspects: {}
        ammo: {style: bullets}
        storms: {}
  - start_session: {title: The drowned bridge, date: 2026-04-18}
  - award_tokens: {player: Tomás, reason: recap}
  - create_character: {name: Bridge Wights, mob: {quality: average, count: 4}, high_concept: Cold Hands from Below, skills: {Fight: 1}}
  - start_scene: {name: The toll is due, zones: [Near bank, Broken span, Tollhouse]}
  - create_aspect: {name: Fog off the River}
  - create_aspect: {name: Rotten Planks, free_invokes: 1}
  - move: {character: Wren, zone: Near bank}
  - move: {character: Brother Ossian, zone: Near bank}
  - move: {character: Magpie, zone: Broken span}
  - move: {character: Bridge Wights, zone: Broken span}
  - start_turn: {character: Wren}
