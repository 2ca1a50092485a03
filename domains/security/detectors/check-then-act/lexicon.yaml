# Fields that hold something which can be spent only so often.
spendable: >-
  *balance* *credit *credit*Left *credit*Remaining *quota* *stock inventory *remaining* *seat*Left *seat*Available available*Seat *point fund
  uses *use*Count *use*Left *usage*Count *redemption* times*Used
  used usedAt isUsed consumed consumedAt redeemed redeemedAt isRedeemed claimed claimedAt isClaimed
  *backupCode *recoveryCode *otp *otpCode *resetToken *nonce *attempt *attempt*Count *attempt*Left
# Records that are good for one use, and are deleted by it.
single-use: "*otp* *nonce* *verificationToken* *verificationCode* *verificationValue* *resetToken* *magicLink* *authorizationCode* *authCode* *oAuthCode* *backupCode* *recoveryCode* invite *invitation *coupon *voucher"
# Calls under which a check and a write are one step.
locks: "*transaction* *lock *locked withLock* *mutex* runExclusive forUpdate atomic*"
# The first word of the handle of a transaction that a caller has opened.
transactions: tx trx
# Methods that delete by a `where` and throw if the record is gone, as Prisma's does, and so let only one request on.
claims: delete
# Methods that store the fields which were set on their record.
saves: save
