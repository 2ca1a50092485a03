sendText(phone, Math.floor(100000 + Math.random() * 900000)); // expect: weak-random
