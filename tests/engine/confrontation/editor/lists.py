"""Two made-up lists of 400 points, as their players would paste them."""

FRENCH = """Ost des Salines

Maëlis, prévôte des salines.
10 - 5 - 6/8 - 5/9 - 7/6
Épée sacrée, cuirasse.
Commandement/10, Bretteur,
Instinct de survie, Autorité.
(Contre-attaque.)
Championne élite des Salines. Taille moyenne.
92 PA

Ondine des marées.
10 - 3 - 2/3 - 3/4 - 4/4
POU=4
Initiée de l’Eau/Marées.
Esprit de l’Eau, Récupération/1.
Champion initié des Salines.
44 PA

6 x Saunier.
10 – 2 – 3/5 – 3/6 – 4/3
Gaffe, bouclier.
Bravoure, Parade.
Régulier des Salines. Taille moyenne.
14 PA

3 x Frondeur des digues.
12,5 - 3 - 2/3 - 2/4 - 3/2
TIR=3 ; fronde : FOR3, 15/30/45.
Précision, Harcèlement.
Irrégulier des Salines. Petite taille.
18 PA

Héron de fer.
10/20 - 3 - 6/11 - 3/10 - -7/2
Énorme/1, Brutal, Vol, Construct.
Créature des Salines. Très grande taille.
126 PA

Total : 400 PA
"""

ENGLISH = """Korr the Kilnmaster
10 - 4 - 6/10 - 4/10 - 8/5
Hammer, plate armour.
Leadership/15, Hard-boiled, Concentration/2, War Cry/7.
Elite Champion of the Kilns. Medium size.
105 AP
2 x Cinder Rider
15 - 3 - 5/8 - 4/9 - 6/4
Lance, shield.
War-horse, Brutish Charge, Implacable/1.
Elite of the Kilns. Large size.
58 AP
6 x Stoker
10 - 2 - 3/6 - 2/6 - 4/2
War Fury, Fierce, Brutal.
Regular of the Kilns.
19 AP
Slag Thrower x2
10 - 3 - 2/4 - 2/5 - 4/3
AIM=3; sling: STR 4, range 15-30-45
Instinctive Firing, Toxic/2.
Veteran of the Kilns.
21 AP
Ash Hound
15 - 4 - 4/6 - 2/5 - -4/0
Born Killer, Leap.
Creature of the Kilns.
23 AP
"""
