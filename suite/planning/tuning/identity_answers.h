/* What a device must answer for CLBlast to take it for one of its database. */
#pragma once

#include "disguise_answers.h"
#include "identity.h"

disguise_answers identity_answers(const identity *who);
