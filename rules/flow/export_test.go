package flow

import "prevent/engine/code"

func (r *Rule) Knowledge() *code.Knowledge { return r.knowledge }
