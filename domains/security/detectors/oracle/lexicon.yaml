# The principals, by role. A name is read without the fillers at its end, so
# `*owner` covers ownerId, codeOwner.id and code.ownerUserId.
roles:
  owner: ["*owner", "*ownedBy"]
  referrer: ["*referrer", "*referer", "*referredBy", "*referring", "*inviter", "*invitedBy"]
  referee: ["*referee", "*referred", "*invitee", "*invited"]
  buyer: ["*buyer", "*purchaser"]
  seller: ["*seller", "*vendor", "*merchant"]
  payer: ["*payer"]
  payee: ["*payee"]
  sender: ["*sender", from]
  recipient: ["*recipient", "*receiver", to]
  affiliate: ["*affiliate"]
  bidder: ["*bidder"]
  redeemer: ["*redeemer", "*redeemedBy"]
  approver: ["*approver", "*approvedBy"]
  requester: ["*requester", "*requestedBy"]
keys: id uuid uid email
parties: user account partner customer member profile wallet org organization

# Pairs that must differ even where the code compares nobody. Where it compares
# any pair, it must compare every pair in play.
conflicts:
  - [referee, referrer]
  - [owner, referee]
  - [owner, referrer]
  - [owner, redeemer]
  - [owner, buyer]
  - [owner, bidder]
  - [buyer, seller]
  - [bidder, seller]
  - [buyer, referrer]
  - [affiliate, buyer]
  - [affiliate, referee]
  - [payee, payer]
  - [recipient, sender]
  - [approver, requester]

# Code seldom names the referee: beside referredByUserId it is just userId.
counterparts:
  referrer: referee

# A sink is a call that one of `moves` matches, a write to one of `ledgers`, or a
# call that joins one of `verbs` to one of `ledgers`, such as grantBonus.
moves: >-
  credit credit* debit* pay pay* payout* transfer transferFund* transferBalance* transferMoney* transferCredit* transferPoint*
  reward* award* disburse* sendMoney sendFund* accrue*
verbs: grant* issue* apply* give* mint* send* book* post* distribute* allocate* release* make* execute* enqueue* schedule* write* persist*
ledgers: "*commission *credit *payout *transfer *reward *bonus *ledger* *earning *cashback *balance *wallet *payment *point *rebate"
# Calls that only compute, or tell somebody.
harmless: "*email* *notif* *url *link *schema *id *description"
amounts: "amount* *amount *cents earning price total credit point balance"
# Calls that are meant as guards, where their code cannot be found.
guards: "*self* assert* ensure* check* validate* verify* guard* prevent* reject*"
# Words in -er, -or and -ee that are not people.
things: order folder transfer tier provider offer voucher header container cluster server color fee error ledger tracker trigger banner number
